import { playAll } from "./real.ts";

// `scripts/suites/agents` sets these.
const { VENVS = "", MASTRA_NODE = "" } = process.env;

playAll({ folder: "langgraph", command: [`${VENVS}/langgraph/bin/python`, "agent.py"], route: "/" });
playAll({ folder: "mastra", command: [MASTRA_NODE, "--import", "tsx", "agent.ts"], route: "/" });
playAll({ folder: "adk", command: [`${VENVS}/adk/bin/python`, "agent.py"], route: "/" });
