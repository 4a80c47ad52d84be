"""Claims and relations as every list shows them."""
