"""The parts of JupyterLab that the browser course does without.

Each takes time to start, on a processor that Python's own start needs too.
"""

LEFT_OUT = (
    # The course's bar says how the start goes, what Python does and what is saved.
    "@jupyterlab/apputils-extension:splash",
    "@jupyterlab/statusbar-extension",
    # What stood in the status bar.
    "@jupyterlab/apputils-extension:kernel-status",
    "@jupyterlab/apputils-extension:running-sessions-status",
    "@jupyterlab/codemirror-extension:line-col-status",
    "@jupyterlab/docmanager-extension:path-status",
    "@jupyterlab/docmanager-extension:saving-status",
    "@jupyterlab/filebrowser-extension:file-upload-status",
    "@jupyterlab/fileeditor-extension:cursor-position",
    "@jupyterlab/fileeditor-extension:editor-syntax-status",
    "@jupyterlab/fileeditor-extension:tab-space-status",
    "@jupyterlab/notebook-extension:cell-counter-status",
    "@jupyterlab/notebook-extension:cursor-position",
    "@jupyterlab/notebook-extension:kernel-status",
    "@jupyterlab/notebook-extension:mode-status",
    "@jupyterlab/notebook-extension:trust-status",
    # What needs a server or another kernel.
    "@jupyterlab/apputils-extension:subshell-settings",
    "@jupyterlab/fileeditor-extension:language-server",
    "@jupyterlab/lsp-extension",
    "@jupyterlab/notebook-extension:language-server",
    "@jupyterlab/terminal-extension",
    "@jupyterlite/application-extension:lsp-connection-manager",
    "@jupyterlite/application-extension:plugin-manager",
    # Layouts are not stored, and a notebook's Python ends when it is closed.
    "@jupyterlab/apputils-extension:move-sections",
    "@jupyterlab/running-extension",
    "@jupyterlab/workspaces-extension",
    # The editors of a notebook's metadata, which are for those who write lessons.
    "@jupyterlab/application-extension:property-inspector",
    "@jupyterlab/celltags-extension",
    "@jupyterlab/metadataform-extension",
    "@jupyterlab/notebook-extension:active-cell-tool",
    "@jupyterlab/notebook-extension:metadata-editor",
    "@jupyterlab/notebook-extension:tools",
    "@jupyterlab/notebook-extension:update-raw-mimetype",
    # Consoles. The bar cannot save what is typed in one.
    "@jupyterlab/console-extension",
    "@jupyterlab/notebook-extension:code-console",
    "@jupyterlab/tooltip-extension:consoles",
    # Help that comes unasked. Tab and Shift+Tab still work.
    "@jupyterlab/completer-extension:inline-completer",
    "@jupyterlab/completer-extension:inline-completer-factory",
    "@jupyterlab/completer-extension:inline-history",
    "@jupyterlab/inspector-extension",
)

# Other parts still offer a console. These settings take that out of the menus.
_NO_CONSOLE = {"command": "filemenu:create-console", "disabled": True}
MENUS = {
    "@jupyterlab/mainmenu-extension:plugin": {
        "menus": [{"id": "jp-mainmenu-file", "items": [_NO_CONSOLE]}]
    },
    "@jupyterlab/application-extension:context-menu": {
        "contextMenu": [
            _NO_CONSOLE | {"selector": '[data-type="document-title"].jp-mod-current'},
            {
                "command": "fileeditor:create-console",
                "selector": ".jp-FileEditor",
                "disabled": True,
            },
        ]
    },
}
