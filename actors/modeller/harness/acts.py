"""The model's tools. Their docstrings and descriptions are all that it is told of them."""

from typing import Annotated, Literal

from msgspec import Meta

from webmorph.actors.common.consulting import Act

Url = Annotated[str, Meta(max_length=2000, description="Absolute, or a path on the site.")]
Noun = Annotated[str, Meta(max_length=24, description="In snake_case, in the site's own words: `used_car`.")]
ToolName = Annotated[str, Meta(max_length=40, description="As the overview lists it.")]
NewName = Annotated[str, Meta(max_length=40, description="search_, list_ or get_, and a noun: `search_cars`.")]
Summary = Annotated[
    str, Meta(max_length=240, description="One sentence on what it gives. Code adds fields and inputs.")
]
Value = Annotated[str, Meta(max_length=200)]
Selector = Annotated[
    str, Meta(max_length=300, description="CSS, to see the markup of what matches; for JSON, a JSON Pointer.")
]
Find = Annotated[str, Meta(max_length=100, description="Text to look for in the source, to see the markup around it.")]
Evidence = Annotated[tuple[Url, ...], Meta(max_length=5, description="URLs of pages that were read, and that show it.")]
Role = Annotated[
    Literal["search", "filter", "sort", "id"],
    Meta(description="A search_ tool has one `search` input, and a get_ tool only `id` inputs."),
]
Examples = Annotated[
    tuple[Value, ...],
    Meta(
        max_length=5, description="Real values from the site. For `search` and `id`, give three with different answers."
    ),
]
ValueType = Annotated[Literal["string", "number", "date"], Meta(description="A date is YYYY-MM-DD.")]
Rows = Annotated[
    str,
    Meta(
        max_length=300,
        description="Leave empty, and code finds it. Otherwise the CSS selector of each row, or for a get_ tool of the "
        "main text. For JSON, the JSON Pointer of the array or the thing.",
    ),
]


class Overview(Act, frozen=True):
    """See the site as it stands now: its entities, tools and gaps, and one page of each kind."""


class ReadTool(Act, frozen=True):
    """See one tool in full: its inputs, the requests that it makes, sample rows and its validation."""

    name: ToolName


class ReadEvidence(Act, frozen=True):
    """Read a page or a script's request that is stored already, because the crawl or you fetched it.

    Without `selector` and `find` it gives the text, lists, forms and links. It costs no fetch.
    """

    url: Url
    selector: Selector = ""
    find: Find = ""


class ReadPage(Act, frozen=True):
    """GET a page, JSON endpoint or script of the site, without running scripts. It costs one fetch.

    The answer is stored: look closer with read_evidence.
    """

    url: Url


class BrowserOpen(Act, frozen=True):
    """Open a page in a real browser, and see what it shows, its controls and the requests that its scripts made.

    It starts a new sequence of steps, and costs one inspection. To follow a link, open its URL.
    """

    url: Url


class BrowserAct(Act, frozen=True):
    """Operate a control of the open page, and see the page and the requests that this caused. It costs one inspection.

    Only controls that read can be operated.
    """

    action: Annotated[
        Literal["click", "fill", "select", "press"], Meta(description="`press` presses Enter in a field.")
    ]
    control: Annotated[str, Meta(max_length=200, description="Its `id` in the latest list of controls.")]
    value: Annotated[str, Meta(max_length=200, description="The text to fill, or the option to select.")] = ""


class BrowserRead(Act, frozen=True):
    """Look closer at the open page as it is now, such as to read the rows that a selector matches."""

    selector: Selector = ""
    find: Find = ""


class AddEntity(Act, frozen=True):
    """Add a kind of thing that the site has. It is kept only if a tool about it passes validation."""

    name: Noun
    plural: Noun


class RenameEntity(Act, frozen=True):
    """Give an entity a better name. The names and descriptions of its tools follow."""

    entity: Noun
    name: Noun
    plural: Noun


class ReviseCapability(Act, frozen=True):
    """Rename a tool, or say better what it gives. To change how it works, propose another and drop this one."""

    name: ToolName
    new_name: NewName = ""
    summary: Summary = ""


class DropCapability(Act, frozen=True):
    """Advise against publishing a tool that is junk, or that a better one covers. At least half must stay."""

    name: ToolName
    reason: Annotated[str, Meta(max_length=240)]


class RecordHypothesis(Act, frozen=True):
    """Leave the operator a note on something that the site seems to offer and that you could not prove."""

    text: Annotated[str, Meta(max_length=400)]
    evidence: Evidence


Format = Annotated[str, Meta(max_length=200, description="How to write a value, if the examples leave a doubt.")]


class Input(Act, frozen=True):
    name: Annotated[str, Meta(max_length=30, description="The name in its `{placeholder}`, in snake_case.")]
    role: Role
    examples: Examples
    type: ValueType = "string"
    required: Annotated[bool, Meta(description="For a filter that the site cannot do without.")] = False
    description: Format = ""
    choices: Annotated[
        tuple[Value, ...], Meta(max_length=60, description="All its values, if the site offers a fixed set.")
    ] = ()


class FieldSource(Act, frozen=True):
    name: Annotated[str, Meta(max_length=30, description="In snake_case. One is `title`, and a row's link is `url`.")]
    selector: Annotated[str, Meta(max_length=300, description="CSS within the row, or empty for the row itself.")]
    attribute: Annotated[str, Meta(max_length=40, description="To read in place of the text.")] = ""


Fields = Annotated[
    tuple[FieldSource, ...], Meta(max_length=20, description="Leave empty, and code finds them. For HTML only.")
]
About = Annotated[
    str, Meta(max_length=24, description="The entity that it gives. It may be empty if there are inputs.")
]


class ProposeCapability(Act, frozen=True):
    """Propose a tool that makes one GET, for HTML or JSON. It is tried and validated at once, and you hear the verdict.

    Paging and types are found by code. A get_ tool for HTML pages takes their `url`. It costs one proposal.
    """

    name: NewName
    entity: About
    summary: Summary
    url: Annotated[
        str, Meta(max_length=2000, description="With a `{placeholder}` for each input: `/cars?q={query}&make={make}`.")
    ]
    evidence: Evidence
    inputs: Annotated[tuple[Input, ...], Meta(max_length=8)] = ()
    selector: Rows = ""
    fields: Fields = ()


class StepInput(Act, frozen=True):
    name: Annotated[str, Meta(max_length=30, description="In snake_case.")]
    role: Role
    step: Annotated[int, Meta(description="The fill or select step whose value it replaces, or 0 for a placeholder.")]
    examples: Examples
    type: ValueType = "string"
    required: Annotated[bool, Meta(description="For a filter that the site cannot do without.")] = False
    description: Format = ""


class ProposeWorkflow(Act, frozen=True):
    """Turn your steps since browser_open into a tool, which is validated in a fresh browser. It costs one proposal.

    Such a tool is slow: if the steps caused a GET that has the data, use propose_capability with that.
    A menu's input takes the options that you have seen. If one menu fills another, first try each of its choices.
    """

    name: NewName
    entity: About
    summary: Summary
    inputs: Annotated[tuple[StepInput, ...], Meta(max_length=8)] = ()
    url: Annotated[str, Meta(max_length=2000, description="Only to give the opened URL `{placeholder}`s.")] = ""
    selector: Rows = ""
    fields: Fields = ()


class Hint(Act, frozen=True):
    intent: Annotated[str, Meta(max_length=120, description="What a user wants: `Compare the prices of used cars`.")]
    tools: Annotated[tuple[ToolName, ...], Meta(max_length=4, description="In the order of their use.")]
    note: Annotated[str, Meta(max_length=240, description="What the tools' descriptions do not say.")] = ""


class Finish(Act, frozen=True):
    """End your work, with the site's purpose, and guidance for the agents that will use its tools."""

    purpose: Annotated[str, Meta(max_length=300, description="One or two sentences on what the site is for.")]
    guidance: Annotated[tuple[Hint, ...], Meta(max_length=8)] = ()


class DescribeSite(Finish, frozen=True):
    """Give the site's purpose, guidance for the agents that will use its tools, and better names and summaries."""

    tools: Annotated[
        tuple[ReviseCapability, ...], Meta(max_length=40, description="Only those that you can improve.")
    ] = ()


HARNESS_ACTS: tuple[type[Act], ...] = (
    Overview,
    ReadTool,
    ReadEvidence,
    ReadPage,
    BrowserOpen,
    BrowserAct,
    BrowserRead,
    AddEntity,
    RenameEntity,
    ReviseCapability,
    DropCapability,
    RecordHypothesis,
    ProposeCapability,
    ProposeWorkflow,
    Finish,
)
