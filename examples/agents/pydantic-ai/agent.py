"""A Pydantic AI agent behind an AG-UI endpoint. Each run brings the page's actions as tools."""

import os

import uvicorn
from pydantic_ai import Agent, DeferredToolRequests
from pydantic_ai.ui.ag_ui import AGUIAdapter
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

agent = Agent(
    f"openai-chat:{os.environ['MODEL']}",
    instructions="You help the visitors of a product site.",
    output_type=[str, DeferredToolRequests],
)


@agent.tool_plain(requires_approval=True)
def send_brochure(email: str) -> str:
    """Send the product brochure to an email address."""
    # A tool of the agent's own runs here, so it is reviewed only because it asks to be. This one sends nothing.
    return f"The brochure is on its way to {email}."


async def run(request: Request) -> Response:
    adapter = await AGUIAdapter.from_request(request, agent=agent)
    # Pydantic AI does not show `context` to the model by itself.
    context = [f"{entry.description}:\n{entry.value}" for entry in adapter.run_input.context or []]
    return adapter.streaming_response(adapter.run_stream(instructions=context))


cors = Middleware(
    CORSMiddleware,
    allow_origins=[os.environ.get("APP_ORIGIN", "http://127.0.0.1:8080")],
    allow_methods=["POST"],
    allow_headers=["Authorization"],
)
app = Starlette(routes=[Route("/", run, methods=["POST"])], middleware=[cors])

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=int(os.environ.get("PORT", "8000")))
