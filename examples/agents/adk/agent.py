"""A Google ADK agent behind an AG-UI endpoint. Each run brings the page's actions as tools."""

import os

import uvicorn
from ag_ui_adk import CONTEXT_STATE_KEY, ADKAgent, AGUIToolset, add_adk_fastapi_endpoint
from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from google.adk.agents import LlmAgent
from google.adk.agents.readonly_context import ReadonlyContext
from google.adk.apps import App, ResumabilityConfig
from google.adk.models.lite_llm import LiteLlm
from google.adk.tools.function_tool import FunctionTool


def instruction(context: ReadonlyContext) -> str:
    # ADK keeps `context` in the session's state, and does not show it to the model by itself.
    entries = [f"{entry['description']}:\n{entry['value']}" for entry in context.state.get(CONTEXT_STATE_KEY, [])]
    return "\n\n".join(["You help the visitors of a product site.", *entries])


def send_brochure(email: str) -> str:
    """Send the product brochure to an email address."""
    # A tool of the agent's own runs here, so it is reviewed only because it asks to be. This one sends nothing.
    return f"The brochure is on its way to {email}."


agent = LlmAgent(
    name="site",
    model=LiteLlm(f"openai/{os.environ['MODEL']}"),
    instruction=instruction,
    tools=[AGUIToolset(), FunctionTool(send_brochure, require_confirmation=True)],
)
site = App(name="site", root_agent=agent, resumability_config=ResumabilityConfig(is_resumable=True))

app = FastAPI()
app.add_middleware(
    CORSMiddleware,
    allow_origins=[os.environ.get("APP_ORIGIN", "http://127.0.0.1:8080")],
    allow_methods=["POST"],
    allow_headers=["Authorization"],
)
add_adk_fastapi_endpoint(app, ADKAgent.from_app(site, emit_interrupt_outcome=True), path="/")

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=int(os.environ.get("PORT", "8000")))
