"""Reading what people type: fields, dotted paths, loose spelling and phrases."""
