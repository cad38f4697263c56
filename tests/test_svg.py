"""The lightened SVG, and the player that swaps it, look the same as matplotlib's own SVG."""

import io

import numpy as np
import pytest
from ipywidgets import IntSlider
from PIL import Image

from svmbook.interactive.frames import Film
from svmbook.interactive.live import web_file
from svmbook.interactive.page import page_output

SIZE = (
    "svg {width: 430px !important; height: 330px} body, .explore-panels {margin: 0; display: block}"
)


def medley(ax, n):
    """Each frame has other kinds and numbers of artists than its neighbours."""
    x, y = np.random.default_rng(n).random((2, 40))
    ax.set(title=f"frame {n}" * n, xlim=(0, 1 + n % 2))
    if n != 1:
        ax.scatter(x, y, c=[0] * 20 + [1] + [2] * 19, s=90, alpha=0.6)
    if n > 1:
        ax.scatter(y, x, c=x, s=200 * y, marker="s")
    for _ in range(n):
        ax.plot(x[:5], y[:5], "o-", alpha=0.3, label="twice alike")
    if n % 2:
        ax.bar([0.3], [0.6], width=0.3, hatch="//")
        ax.legend()
    if n == 4:
        ax.imshow([[0, 1], [2, 3]], extent=(0, 0.4, 0, 0.4), aspect="auto")


def pixels(tab):
    shot = Image.open(io.BytesIO(tab.locator("svg").first.screenshot()))
    return np.asarray(shot.convert("RGB"), dtype=int)


@pytest.mark.parametrize("order", [[0, 1, 2, 3, 4], [4, 1, 3, 0, 2, 4]])
def test_every_frame_looks_as_matplotlib_drew_it_whatever_came_before(browser, order):
    film = Film(medley, {"n": IntSlider(2, 0, 4)}, 1)
    ours, theirs = browser.new_page(), browser.new_page()
    script, html = web_file("player.js", "site.js"), page_output(film)["text/html"]
    ours.set_content(f"<style>{SIZE}</style>{html}<script>{script}</script>")
    for n in order:
        ours.locator("input").fill(str(n))
        film._draw([n])[0][0].savefig(original := io.StringIO(), format="svg")
        theirs.set_content(f"<style>{SIZE}</style>{original.getvalue()}")
        # Rounded coordinates can shade the pixels of an edge a quarter differently.
        assert np.abs(pixels(ours) - pixels(theirs)).max() < 70, f"frame {n}"
