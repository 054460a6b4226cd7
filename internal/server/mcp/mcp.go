//go:build !js

// Package mcp offers the gateway's catalog as MCP tools, over Streamable HTTP.
package mcp

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/server/signin"
	"github.com/interlock/interlock/locales"
)

// Path is the endpoint's place on the console's origin.
const Path = "/mcp"

// envelopeBytes leaves room for JSON-RPC around the largest arguments, so that
// the gateway is the one to refuse, and audit, what is just too large.
const envelopeBytes = 64 << 10

// New returns the endpoint, for requests whose Host and Origin have been checked.
// It asks bearer for each, so a replaced secret stops at once.
func New(gateway *control.Gateway, bearer func() signin.Hash, refusals *Refusals, version string) (http.Handler, error) {
	server := sdk.NewServer(&sdk.Implementation{Name: "interlock", Title: "Interlock", Version: version}, &sdk.ServerOptions{
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
	})
	running := make(chan struct{}, limits.RunningCalls)
	known := map[string]bool{}
	for _, op := range gateway.Catalog() {
		tool, err := toolFor(op)
		if err != nil {
			return nil, err
		}
		known[tool.Name] = true
		server.AddTool(tool, func(ctx context.Context, call *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			running <- struct{}{}
			defer func() { <-running }()
			return resultOf(gateway.Invoke(ctx, control.MCP, control.ParseToolCall(op.ID, call.Params.Arguments))), nil
		})
	}
	// The SDK refuses an unknown tool itself, but the audit must hear of it too.
	server.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			if call, ok := request.(*sdk.CallToolRequest); ok && call.Params != nil && !known[call.Params.Name] {
				_, _ = gateway.Invoke(ctx, control.MCP, control.Request{})
			}
			return next(ctx, method, request)
		}
	})

	// With no sessions, there is nothing for a client to leave behind.
	streamable := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, &sdk.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, MaxRequestBodyBytes: control.MaxRequestBytes + envelopeBytes,
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		switch {
		case !strings.EqualFold(scheme, "Bearer") || signin.HashOf(strings.TrimSpace(secret)) != bearer():
			refusals.add()
			w.Header().Set("WWW-Authenticate", `Bearer realm="interlock"`)
			http.Error(w, "The bearer secret is missing or wrong.", http.StatusUnauthorized)
		case r.ContentLength > control.MaxRequestBytes+envelopeBytes:
			_, err := gateway.Invoke(r.Context(), control.MCP, control.Request{Err: control.TooLarge()})
			http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
		default:
			streamable.ServeHTTP(w, r)
		}
	}), nil
}

// resultOf gives a result both as structure and as text, as the protocol advises.
func resultOf(result json.RawMessage, err error) *sdk.CallToolResult {
	if err != nil {
		text := string(control.CodeOf(err)) + ": " + locales.TextOf(err).In(locales.English)
		return &sdk.CallToolResult{IsError: true, Content: []sdk.Content{&sdk.TextContent{Text: text}}}
	}
	return &sdk.CallToolResult{StructuredContent: result, Content: []sdk.Content{&sdk.TextContent{Text: string(result)}}}
}
