//go:build !js

package mcp

import (
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/locales"
)

// ToolName returns an operation's name as a tool: session/delete is session_delete.
func ToolName(operation string) string { return strings.ReplaceAll(operation, "/", "_") }

func toolFor(op control.Operation) (*sdk.Tool, error) {
	output, err := jsonschema.ForType(op.Result, nil)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", op.ID, err)
	}
	description := op.Description.In(locales.English)
	if op.Risk == control.Dangerous {
		description += " Dangerous: it needs confirm: true."
	} else if op.Escalation != "" {
		description += " " + op.Escalation
	}
	return &sdk.Tool{
		Name: ToolName(op.ID), Description: description, InputSchema: inputSchema(op), OutputSchema: output,
		Annotations: &sdk.ToolAnnotations{
			ReadOnlyHint: op.Risk == control.Read,
			// The hint says "may", so it covers a call whose risk can rise.
			DestructiveHint: new(op.Risk == control.Dangerous || op.Escalation != ""),
		},
	}, nil
}

// inputSchema leaves confirm optional, so that a client which validates does not
// push its model to set it without thought.
func inputSchema(op control.Operation) *jsonschema.Schema {
	schema := &jsonschema.Schema{
		Type: "object", Properties: map[string]*jsonschema.Schema{},
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
	for _, p := range op.Params {
		property := &jsonschema.Schema{Type: p.Type, Description: p.Doc}
		for _, value := range p.Enum {
			property.Enum = append(property.Enum, value)
		}
		if p.Type == "integer" {
			property.Minimum = new(0.0)
		}
		if p.Max > 0 && p.Type == "integer" {
			property.Maximum = new(float64(p.Max))
		} else if p.Max > 0 {
			property.MaxLength = new(p.Max)
		}
		if p.Required {
			schema.Required = append(schema.Required, p.Name)
		}
		schema.Properties[p.Name] = property
	}
	if op.Risk == control.Dangerous || op.Escalation != "" {
		schema.Properties["confirm"] = &jsonschema.Schema{
			Type: "boolean", Description: "Must be true for a dangerous call, which then runs with no prompt to the user.",
		}
	}
	return schema
}
