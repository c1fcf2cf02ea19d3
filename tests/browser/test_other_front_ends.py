"""Stand-ins for VS Code and Colab: JupyterLab, changed where their source differs.

They follow `ProxyKernel` in microsoft/vscode-jupyter, and `Manager` and `ClassicComm`
in googlecolab/colab-cdn-widget-manager.
"""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Lab
from tests.browser.views import show

FIRST_CELL = """import anywidget
from hanoicourse.player.widget import SCRIPT, Player
from hanoicourse.widgets import tower_player

class Probe(anywidget.AnyWidget):
    _esm = '''export default { async render({ model }) {
      window.manager = model.widget_manager;
      window.probe = await manager.get_model("probe");
    } }'''

Probe(model_id="probe")"""
# Neither sends JupyterLab's `deletedCells` with a cell.
PLAIN_REQUESTS = """() => {
  const execute = kernel.requestExecute.bind(kernel);
  kernel.requestExecute = (code, dispose, { cellId } = {}) =>
    execute(code, dispose, { cellId });
}"""
# The proxy hands out the real kernel's `hasComm` unbound, so a call of it throws.
VS_CODE = """() => {
  const real = manager.kernel;
  const proxy = { get hasComm() { return real.hasComm; } };
  const signals = ["iopubMessage", "statusChanged"];
  for (const name of [...signals, "connectionStatus", "isDisposed", "status"]) {
    Object.defineProperty(proxy, name, { get: () => real[name] });
  }
  Object.defineProperty(manager, "kernel", { value: proxy });
}"""
# The manager has no kernel, and `on_msg` adds a handler to those before it.
COLAB = """() => {
  Object.defineProperty(manager, "kernel", { value: undefined });
  const comm = Object.getPrototypeOf(probe.comm), replace = comm.on_msg;
  comm.on_msg = function (handler) {
    const handlers = (this.handlers ??= []);
    handlers.push(handler);
    replace.call(this, message => handlers.forEach(each => each(message)));
  };
}"""
SLOW_SCRIPT = """@Player.on_widget_constructed
def slow_down(widget):
    if isinstance(widget, Player):
        widget._esm = "await new Promise(done => setTimeout(done, 2200));" + SCRIPT"""
COUNT_HELLOS = """async id => {
  window.heard = 0;
  const player = await manager.get_model(id);
  player.on("msg:custom", ({ progress }) => (heard += progress === "hello"));
}"""
NEWEST_PLAYER = (
    "[w for w in __import__('ipywidgets').widgets.widget._instances.values() "
    "if isinstance(w, Player)][-1]"
)


@pytest.fixture(params=[VS_CODE, COLAB], ids=["VS Code", "Colab"])
def front_end(request, browser, server):
    lab = Lab(browser, server)  # a window of its own, since it is changed for good
    with lab.notebook(server.write("elsewhere.ipynb", FIRST_CELL)):
        lab.run_all()
        lab.page.wait_for_function("window.probe")
        lab.page.evaluate(PLAIN_REQUESTS)
        lab.page.evaluate(request.param)
        yield lab
    lab.page.close()


def test_a_view_plays_and_hears_each_message_once(front_end):
    lab = front_end
    # A script that loads too slowly for anywidget makes the player listen by itself.
    for start in "", SLOW_SCRIPT:
        view = show(lab, f"{start}\ntower_player(2)")
        view.control("Disks").press("ArrowRight")
        expect(view.caption).to_contain_text("3 disks")
        view.play(60)
        view.expect_index(7)
        lab.page.evaluate(COUNT_HELLOS, lab.value(f"{NEWEST_PLAYER}.model_id"))
        lab.value(f"{NEWEST_PLAYER}.send({{'progress': 'hello'}})")
        lab.page.wait_for_function("heard")
        lab.settle()
        assert lab.page.evaluate("heard") == 1
    assert lab.faults() == []
