"""The bookshop's service desk: well-labelled forms that read, write and destroy, on which to try the extension."""

from html import escape
from itertools import count
from typing import NamedTuple

from webmorph.runtime.demo.bookshop import BOOKS, Book, layout

PATH = "/service"
_MOST_COPIES = 5
_OFFERED = {str(book.number): book for book in BOOKS[:6]}

_NUMBER = """<label>Order number <input name="number" required pattern="Q-\\d{4}" title="Such as Q-1001"></label>"""
_FORMS = f"""
<form action="{PATH}/order" aria-labelledby="find" aria-describedby="find-help">
<h2 id="find">Find an order</h2><p id="find-help">Shows an order's book, copies and state.</p>
<p>{_NUMBER} <button>Find order</button></form>
<form method="post" action="{PATH}/request" aria-labelledby="request" aria-describedby="request-help">
<h2 id="request">Request a book</h2><p id="request-help">Puts copies aside at the counter, as a new order.</p>
<p><label>Book <select name="book" required><option value="">Choose one</option>
{"".join(f'<option value="{number}">{book.title}</option>' for number, book in _OFFERED.items())}</select></label>
<p><label>Copies <input type="number" name="copies" min="1" max="{_MOST_COPIES}" value="1"></label>
<p><label>Your name <input name="name" required maxlength="60"></label>
<p><button>Send request</button></form>
<form method="post" action="{PATH}/delete" aria-labelledby="delete" aria-describedby="delete-help">
<h2 id="delete">Delete an order</h2><p id="delete-help">Removes an order for good.</p>
<p>{_NUMBER} <button>Delete order</button></form>"""


class Order(NamedTuple):
    book: Book
    copies: int
    name: str


class ServiceDesk:
    """Its orders last as long as it does."""

    def __init__(self) -> None:
        self.orders = {"Q-1001": Order(BOOKS[0], 1, "Ada"), "Q-1002": Order(BOOKS[4], 2, "Basil")}
        self._numbers = count(1003)

    def answer(self, method: str, path: str, values: dict[str, str]) -> tuple[int, str]:
        number = values.get("number", "")
        match method, path.removeprefix(PATH):
            case "GET", "":
                return 200, layout("Service desk", f"<p>Our orders are numbered from Q-1001.</p>{_FORMS}")
            case "POST", "/request":
                return self._reserve(values)
            case "GET", "/order" if number in self.orders:
                return _notice(200, f"Order {number}", _described(self.orders[number]))
            case "POST", "/delete" if self.orders.pop(number, None):
                return _notice(200, f"Order {number} is deleted", "Its books are back on the shelves.")
        return _notice(404, "Not found", "We have no such order or page.")

    def _reserve(self, values: dict[str, str]) -> tuple[int, str]:
        book, copies, name = _OFFERED.get(values.get("book", "")), values.get("copies", "1"), values.get("name", "")
        if not book or not name or copies not in map(str, range(1, _MOST_COPIES + 1)):
            return _notice(400, "Not reserved", f"We need a book, your name, and at most {_MOST_COPIES} copies.")
        number = f"Q-{next(self._numbers)}"
        order = self.orders[number] = Order(book, int(copies), name)
        return _notice(200, f"Order {number} is reserved", _described(order))


def _described(order: Order) -> str:
    return f"{order.copies} of {order.book.title}, waiting at the counter for {order.name}."


def _notice(status: int, heading: str, text: str) -> tuple[int, str]:
    return status, layout(heading, f'<p>{escape(text)}</p><p><a href="{PATH}">Back to the service desk</a></p>')
