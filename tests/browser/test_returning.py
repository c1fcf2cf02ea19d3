"""Coming back: after a reload, after a restart, and the next day."""

from tests.browser.views import View, expect_still_picture

TOWER = "from hanoilib.widgets import tower_player\ntower_player(3)"


def plays_to_the_end(lab):
    view = View(lab, lab.cell(0))
    view.play(60)
    view.expect_index(7)
    return view.pegs() == [[], [], [3, 2, 1]]


def test_a_reload_brings_the_player_back_where_it_was(window):
    with window.notebook(window.server.write("reload.ipynb", TOWER)) as lab:
        lab.run_all()
        View(lab, lab.cell(0)).button("forward").click()
        lab.page.wait_for_timeout(500)
        lab.settle()
        lab.command("docmanager:save")
        lab.reload()
        View(lab, lab.cell(0)).expect_index(1)
        assert plays_to_the_end(lab)
        assert lab.faults() == []


def test_a_restart_and_a_run_bring_the_player_back(window):
    with window.notebook(window.server.write("restart.ipynb", TOWER)) as lab:
        lab.run_all()
        View(lab, lab.cell(0)).play(1)
        lab.restart_kernel()
        lab.run_all()
        assert plays_to_the_end(lab)
        assert lab.faults() == []
        assert len(lab.cells()[0]["outputs"]) == 1


def test_a_lesson_saved_yesterday_opens_with_a_still_picture(window):
    name = window.server.write("yesterday.ipynb", TOWER)
    with window.notebook(name) as lab:
        lab.run_all()
        lab.command("docmanager:save")
    assert "model_id" in (window.server.folder / name).read_text(encoding="utf-8")
    with window.notebook(name) as lab:
        expect_still_picture(lab.cell(0))
        lab.run_all()
        assert plays_to_the_end(lab)
        assert lab.faults() == []
