sites:
  - url: http://shop.example/
    tier: open
    name: shop
    max_pages: 10
