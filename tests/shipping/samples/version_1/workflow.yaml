name: read_first_hit
site: shop.example
description: Search the shop, and read the first hit.
inputs:
  query: {example: harbour}
steps:
  - id: found
    tool: search_books
    with: {query: $inputs.query}
  - id: book
    tool: get_book
    with: {url: $found.items.0.url}
output:
  title: $book.title
  price: $book.price
