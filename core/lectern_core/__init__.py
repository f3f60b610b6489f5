"""What every part of lectern shares: messages, settings, errors, the bus, blobs and models."""
