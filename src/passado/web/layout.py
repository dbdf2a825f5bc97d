"""Rendering a page from its template."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse

_TEMPLATES = Environment(
    loader=PackageLoader("passado.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def page(template: str, status: int = 200, /, **values: object) -> HTMLResponse:
    """A value named `given` reaches the page's script, as `given` in dom.js."""
    return HTMLResponse(_TEMPLATES.get_template(template).render(values).encode(errors="replace"), status)
