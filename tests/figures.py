"""What an interactive figure shows in a browser, leaving out the sheets that are drawn ahead."""

FRONT = ".explore-sheet:not([data-spare])"


def picture(figure):
    return figure.locator(FRONT).evaluate(
        """sheet => [...sheet.shadowRoot.querySelectorAll("svg *")].map(e => [
            e.tagName, e.textContent, ...[...e.attributes].map(a => `${a.name}=${a.value}`).sort()
        ])"""
    )
