//go:build !js

package acpclient

import (
	"strings"

	"github.com/coder/acp-go-sdk"
)

// identity is whose tool a confined agent asks to use.
type identity int

const (
	// foreign is any tool whose effect may lie outside the sandbox.
	foreign identity = iota
	// builtIn is the agent's own, and the sandbox contains it.
	builtIn
	// wayOut is the host's, which asks the user itself.
	wayOut
)

func identifyByKind(kind acp.ToolKind) identity {
	switch kind {
	case acp.ToolKindRead, acp.ToolKindSearch, acp.ToolKindFetch, acp.ToolKindExecute, acp.ToolKindThink:
		return builtIn
	}
	if edits(kind) {
		return builtIn
	}
	return foreign
}

func edits(kind acp.ToolKind) bool {
	return kind == acp.ToolKindEdit || kind == acp.ToolKindDelete || kind == acp.ToolKindMove
}

// identifyByName is for an agent that names an MCP server's tool mcp__server__tool.
func identifyByName(name string, kind acp.ToolKind) identity {
	switch {
	case name == "mcp__"+outsideServer+"__"+outsideTool:
		return wayOut
	case name == "", strings.HasPrefix(name, "mcp__"):
		return foreign
	}
	return identifyByKind(kind)
}

// identifyUnknown takes an unknown agent at its word. It gets none of the user's
// settings, and so none of their MCP servers.
func identifyUnknown(t tool) identity {
	if strings.Contains(t.title, outsideTool) {
		return wayOut
	}
	return identifyByKind(t.kind)
}
