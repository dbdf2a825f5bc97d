"""Finding things on a page, and dropping files on it."""

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def field(page, path):
    return page.locator(f'[data-path="{path}"]')


def drop(page, where, name, text):
    script = """([name, text]) => {
        const carried = new DataTransfer();
        carried.items.add(new File([text], name));
        return carried;
    }"""
    page.dispatch_event(where, "drop", {"dataTransfer": page.evaluate_handle(script, [name, text])})


def edit(page, path, value):
    field(page, path).fill(value)
    expect(page.locator("#status")).to_have_text("Saved in your library.")


def choose_files(page, **texts):
    """Each keyword is a file's name, with _ for its dot."""
    files = [
        {"name": name.replace("_", "."), "mimeType": "", "buffer": text.encode()}
        for name, text in texts.items()
    ]
    page.get_by_label("Drop or choose").set_input_files(files)


def side(page, number):
    return page.get_by_role("group", name=f"Side {number}", exact=True)
