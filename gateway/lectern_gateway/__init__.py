"""The catalogue, the workflow, the assembled index, and the operations on them."""
