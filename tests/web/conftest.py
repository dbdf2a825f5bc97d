import pytest
from starlette.testclient import TestClient

from passado.web.app import create_app
from support.web import LiveServer, Watch, launch
from support.web_schema import hold_to_schema


@pytest.fixture
def client():
    """The application in this process. Every answer must fit its schema."""
    with TestClient(create_app(), "http://127.0.0.1:8642") as client:
        client.event_hooks["response"].append(hold_to_schema)
        yield client


@pytest.fixture
def server():
    server = LiveServer()
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="no Playwright: install passado[test]")
    api.expect.set_options(timeout=20_000)
    with api.sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def context(browser, server):
    size = {"width": 1280, "height": 800}
    with browser.new_context(base_url=server.url, viewport=size, reduced_motion="reduce") as context:
        context.set_default_timeout(20_000)
        yield context


@pytest.fixture
def watch(context, server):
    watch = Watch(context, server.url)
    yield watch
    assert watch.unexpected() == []


@pytest.fixture
def page(context, watch):
    """A tab in Chromium. The test fails on any console error, or any request off the machine."""
    return context.new_page()
