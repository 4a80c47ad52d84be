"""Open disputes, and the subtopics that people open from them."""
