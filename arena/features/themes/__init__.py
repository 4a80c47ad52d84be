"""What claims are about, whichever side they take. Hosts make themes, and the secretary suggests them."""
