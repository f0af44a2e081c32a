"""What a workflow's file says that it gives, and the schema of that."""

import re
from collections.abc import Mapping, Sequence

from webmorph.events.base import Json
from webmorph.events.workflow import Reference, Term, Terms, Use
from webmorph.runtime.documents.parts import Part
from webmorph.runtime.workflows.inputs import Input
from webmorph.runtime.workflows.steps import Written, check_present
from webmorph.runtime.workflows.terms import Scope, object_schema, types_of
from webmorph.runtime.workflows.trimming import NOTE

_FIELD = re.compile(r"\w{1,64}")
_MOST_FIELDS = 50
_NOTE = {"type": "string", "description": "Says what is not whole in this result, and how to get the rest."}


def read_output(
    part: Part | None, last: Written, steps: Sequence[Use], scope: Scope, inputs: Mapping[str, Input]
) -> tuple[Terms, Json]:
    """No terms, if it is the last step's result and can be paged by calling the workflow again."""
    action = next((step for step in steps if step.writes), None)
    part = part or last.part._replace(value=f"${last.name}")
    if isinstance(part.value, dict):
        fields = _listed(part, scope, inputs)
    else:
        whole = scope.term(part)
        schema = scope.schema(whole, part)
        if not isinstance(whole, Reference) or not schema.get("properties"):
            raise part.mistake("`output` is a result with fields, or names its own, as in `hits: $found.items`.")
        if whole == Reference(last.name) and not action and "cursor" not in last.given:
            return (), schema
        names = (name for name in schema["properties"] if name not in ("next_cursor", NOTE))
        fields = {name: Reference(whole.source, (*whole.path, name)) for name in names}
    if action:  # A site may refuse a form with status 200, and only the page's words tell.
        fields.setdefault("notices", Reference(action.name, ("notices",)))
    properties = {name: _or_null(scope.schema(term, part), term) for name, term in fields.items()}
    return tuple(fields.items()), object_schema(properties | {NOTE: _NOTE}) | {"required": list(fields)}


def _listed(part: Part, scope: Scope, inputs: Mapping[str, Input]) -> dict[str, Term]:
    members, fields = part.members("title: $product.title"), {}
    if not 0 < len(members) <= _MOST_FIELDS:
        raise part.misnamed(f"`output` has from 1 to {_MOST_FIELDS} fields. Leave it out for the last step's result.")
    for name, member in members.items():
        if not _FIELD.fullmatch(name) or name in ("next_cursor", "notices", NOTE):
            message = f"A field's name is letters, digits or _, and none of `next_cursor`, `notices` and `{NOTE}`."
            raise member.misnamed(message)
        fields[name] = scope.term(member)
        if not isinstance(fields[name], Reference):
            check_present(fields[name], member, inputs)
    return fields


def _or_null(schema: Json, term: Term) -> Json:
    """An input's limits are no promise about a result, which may have been cut."""
    types = [*sorted(types_of(schema)), *["null"] * isinstance(term, Reference)]
    kept = {key: schema[key] for key in ("properties", "items") if key in schema}
    return {"type": types[0] if len(types) == 1 else types} | kept
