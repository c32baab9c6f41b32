"""The tour, and an interrupt, on a real kernel."""

import pytest

from mazes import ROOT, slow_case

nbclient = pytest.importorskip("nbclient")
nbformat = pytest.importorskip("nbformat")
jupyter = pytest.importorskip("jupyter_client.manager")
pytestmark = pytest.mark.slow


def test_the_tour_runs_and_draws():
    tour = nbformat.read(ROOT / "docs" / "tour.ipynb", as_version=4)
    nbclient.NotebookClient(tour, timeout=120, resources={"metadata": {"path": ROOT / "docs"}}).execute()
    results = [
        output["data"] for cell in tour.cells for output in cell.get("outputs", []) if "data" in output
    ]
    assert results[0]["text/plain"] == "[False, True]"
    assert sum("image/svg+xml" in result for result in results) == 11
    assert sum("Likely cause" in result.get("text/html", "") for result in results) == 1


@pytest.fixture
def kernel():
    manager, client = jupyter.start_new_kernel()
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_interrupting_a_search_leaves_the_kernel_alive(kernel):
    manager, client = kernel
    seen = []

    def interrupt_once_the_bar_moves(message):
        state = message["content"].get("data", {}).get("state", {})
        if message["msg_type"] == "comm_msg" and state.get("max", 0) > 1 and not seen:
            seen.append(state)
            manager.interrupt_kernel()

    search = f"import tempter; tempter.longest_path({slow_case()[0]}, timeout=60, progress=True)"
    reply = client.execute_interactive(
        search, output_hook=interrupt_once_the_bar_moves, stop_on_error=False, timeout=120
    )
    assert reply["content"]["ename"] == "KeyboardInterrupt"
    assert (
        client.execute_interactive("assert tempter.solve('SD', 1)", timeout=120)["content"]["status"] == "ok"
    )
