"""What people's corrections and excluded ranges make of a transcript."""
