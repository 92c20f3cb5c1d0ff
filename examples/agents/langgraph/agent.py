"""A LangGraph agent behind an AG-UI endpoint. Each run brings the page's actions as tools."""

import os
from collections.abc import Awaitable, Callable
from typing import Any, NotRequired

import uvicorn
from ag_ui_langgraph import LangGraphAgent, add_langgraph_fastapi_endpoint
from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from langchain.agents import AgentState, create_agent
from langchain.agents.middleware import (
    AgentMiddleware,
    HumanInTheLoopMiddleware,
    ModelRequest,
    ModelResponse,
    hook_config,
)
from langchain.messages import SystemMessage
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.runtime import Runtime
from typing_extensions import TypedDict

# The adapter puts each run's tools and context under this key.
FromPage = TypedDict("FromPage", {"ag-ui": NotRequired[dict[str, Any]]})


class State(AgentState[Any], FromPage):
    pass


class Page(AgentMiddleware[State]):
    """Shows the model the page's actions and context, and ends the run when it calls one."""

    state_schema = State

    async def awrap_model_call(
        self, request: ModelRequest, handler: Callable[[ModelRequest], Awaitable[ModelResponse]]
    ) -> ModelResponse:
        page: Any = request.state.get("ag-ui", {})
        context = [f"{entry.description}:\n{entry.value}" for entry in page.get("context", [])]
        prompt = SystemMessage("\n\n".join([request.system_prompt or "", *context]))
        return await handler(request.override(system_message=prompt, tools=[*request.tools, *page.get("tools", [])]))

    @hook_config(can_jump_to=["end"])
    def after_model(self, state: State, runtime: Runtime) -> dict[str, Any] | None:
        actions = {tool["name"] for tool in state.get("ag-ui", {}).get("tools", [])}
        calls = getattr(state["messages"][-1], "tool_calls", [])
        return {"jump_to": "end"} if any(call["name"] in actions for call in calls) else None


def send_brochure(email: str) -> str:
    """Send the product brochure to an email address."""
    # A tool of the agent's own runs here, so it is reviewed only because it asks to be. This one sends nothing.
    return f"The brochure is on its way to {email}."


middleware: list[AgentMiddleware[Any]] = [HumanInTheLoopMiddleware({"send_brochure": True}), Page()]
graph = create_agent(
    ChatOpenAI(model=os.environ["MODEL"]),
    tools=[send_brochure],
    system_prompt="You help the visitors of a product site.",
    middleware=middleware,
    checkpointer=InMemorySaver(),
)

app = FastAPI()
app.add_middleware(
    CORSMiddleware,
    allow_origins=[os.environ.get("APP_ORIGIN", "http://127.0.0.1:8080")],
    allow_methods=["POST"],
    allow_headers=["Authorization"],
)
add_langgraph_fastapi_endpoint(app, LangGraphAgent(name="site", graph=graph), "/")

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=int(os.environ.get("PORT", "8000")))
