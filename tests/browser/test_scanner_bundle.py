"""Joining modules into an expression. What it evaluates to is tested wherever the scanner is."""

from pathlib import PurePath

import pytest

from webmorph.runtime.browser import scripts


@pytest.fixture
def bundled(monkeypatch):
    def bundled(**sources):
        monkeypatch.setattr(scripts, "_source_of", lambda name: sources[PurePath(name).stem])
        return scripts.bundle.__wrapped__("entry.js")

    return bundled


def test_a_module_that_two_import_is_included_once_and_before_both(bundled):
    script = bundled(
        entry='import { a } from "./shared.js";\nimport {\n  b,\n} from "./other.js";\nexport const c = a + b;',
        other='import { a } from "./shared.js";\nexport const b = a;',
        shared="export const a = 1;",
    )

    assert script.count("const a = 1") == 1
    assert script.index("const a = 1") < script.index("const b = a") < script.index("const c = a + b")


@pytest.mark.parametrize(
    "line", ["export default 1;", "export { a };", 'import * as a from "./a.js";', 'import { a as b } from "./a.js";']
)
def test_a_form_that_cannot_be_bundled_is_refused_by_name(bundled, line):
    with pytest.raises(ValueError, match=r"entry\.js has a form"):
        bundled(entry=line, a="export const a = 1;")


def test_a_cycle_of_imports_is_refused(bundled):
    with pytest.raises(ValueError, match="cycle"):
        bundled(entry='import { a } from "./a.js";', a='import { b } from "./entry.js";')
