"""The cookbook, with a form for a review on each recipe's page and one that deletes it."""

from dataclasses import dataclass, field

from tests.discovery.recipes import RECIPES, listing, one_page
from tests.support.server import Reply, redirect

FORMS = """
<form method=post action="{action}"><input type=hidden name=csrf value=abc123abc123abc123>
  <label>Your name <input name=who required></label>
  <label>E-mail <input name=mail type=email></label>
  <label>Stars <select name=stars><option value=1>One<option value=5>Five</select></label>
  <label><input type=checkbox name=notify checked> Notify me</label>
  <label>Review <textarea name=text></textarea></label>
  <button>{label}</button>
</form>
<form method=post action="{path}/delete" onsubmit="return confirm('Sure?')"><button>Delete recipe</button></form>
<form method=post action=/logout><button>Sign out</button></form>
<script>{script}</script>
"""
# As a shop has one on every tile.
ROW_FORMS = "".join(
    f'<form method=post action="/recipes/{n}/delete"><button>Delete recipe</button></form>' for n in "12"
)


@dataclass
class Guestbook:
    label: str = "Post review"
    target: str = "reviews"
    script: str = ""
    answer: Reply | None = None  # To a write.
    moved: dict = field(default_factory=dict)
    recipes: tuple = tuple(RECIPES)  # Those that are listed.
    reads: list = field(default_factory=list)
    writes: list = field(default_factory=list)

    def __call__(self, asked):
        if asked.method != "GET":
            self.writes.append(asked)
            return self.answer or redirect(f"{asked.path.rpartition('/')[0]}?thanks=1", 303)
        self.reads.append(asked.path)
        if asked.path in self.moved:
            return redirect(self.moved[asked.path])
        page = one_page(lambda _: listing(asked, self.recipes) + ROW_FORMS)(asked)
        if not (isinstance(page, str) and asked.path.startswith("/recipes/")):
            return page
        forms = FORMS.format(
            action=f"{asked.path}/{self.target}", path=asked.path, label=self.label, script=self.script
        )
        return page + forms + "<p role=status>Thank you.</p>" * ("thanks" in asked.query)
