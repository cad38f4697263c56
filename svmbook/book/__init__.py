"""What builds, serves and copies the book. No lesson imports anything from here."""
