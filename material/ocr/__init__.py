"""Text that is read off pictures, with the extra `ocr`. `reader.py` is the way in."""
