"""What the tests say to a scripted endpoint, and what it answers."""

KEY = "sk-very-secret"


def model(endpoint, episodes=1):
    return ["--policy", "openai:m", "--base-url", endpoint.url, "--episodes", str(episodes)]


def call(name, arguments):
    return 200, {
        "tool_calls": [{"id": "c", "type": "function", "function": {"name": name, "arguments": arguments}}]
    }
