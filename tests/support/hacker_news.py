from django.test import Client


def v0(name):
    response = Client().get(f"/v0/{name}.json")
    assert response.status_code == 200, response.content
    return response.json()


def every_item():
    return [v0(f"item/{item_id}") for item_id in range(1, v0("maxitem") + 1)]
