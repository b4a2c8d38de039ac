"""Pictures that members upload. Unlike fetched images, these files are original data."""
