//go:build !js

package acpclient

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/coder/acp-go-sdk"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/internal/sandbox"
	"github.com/interlock/interlock/transcript"
)

// The one way out of the sandbox is an MCP tool. Its server's name has no
// punctuation, which each agent would rewrite in its own way.
const (
	outsideServer = "interlockhost"
	outsideTool   = "run_outside_sandbox"
)

// patience is how long an agent is told to wait for the tool, and so for the user.
const patience = 24 * time.Hour

var patienceMS = strconv.FormatInt(patience.Milliseconds(), 10)

// The agent's model reads these.
const outsideDescription = "Runs one shell command line in the project's folder, outside the sandbox, once the user has approved it. " +
	"Your other tools run inside: there the user's home folder and credentials are absent, and only the project can be changed. " +
	"Use this only for a command that failed because of that, such as git push."

var (
	errRejected = errors.New("the user did not allow this command")
	errNoTurn   = errors.New("no turn is running, so nobody can be asked")
	errNoLine   = errors.New("the command is empty, or has a NUL in it")
)

type outsideInput struct {
	Command string `json:"command" jsonschema:"the command line, which the user will read"`
}

// lineIn returns the command line in a call's input. Codex wraps the tool's own.
func lineIn(input json.RawMessage) string {
	var call struct {
		outsideInput
		Arguments outsideInput
	}
	_ = json.Unmarshal(input, &call) // Gemini sends none, and has the line as its title
	return cmp.Or(call.Command, call.Arguments.Command)
}

// servers returns the MCP servers that a session is opened with.
func (l *link) servers(can acp.McpCapabilities) []acp.McpServer {
	if !l.confined || !can.Http {
		return []acp.McpServer{}
	}
	return []acp.McpServer{{Http: &acp.McpServerHttpInline{Type: "http", Name: outsideServer, Url: sandbox.ToolURL, Headers: []acp.HttpHeader{}}}}
}

func (l *link) outsideHandler() http.Handler {
	// A server for each request, so that a card goes when the agent stops waiting.
	return mcp.NewStreamableHTTPHandler(func(r *http.Request) *mcp.Server {
		server := mcp.NewServer(&mcp.Implementation{Name: outsideServer, Version: "1"}, nil)
		// Claude would otherwise show its model the name alone.
		tool := &mcp.Tool{Name: outsideTool, Description: outsideDescription, Meta: mcp.Meta{"anthropic/alwaysLoad": true}}
		mcp.AddTool(server, tool,
			func(ctx context.Context, call *mcp.CallToolRequest, input outsideInput) (*mcp.CallToolResult, any, error) {
				defer keepAlive(ctx, call, l.agent.timeouts.progress)()
				output, err := l.runOutside(r.Context(), input.Command)
				return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: output}}}, nil, err
			})
		return server
	}, &mcp.StreamableHTTPOptions{Stateless: true})
}

// keepAlive reports progress until stop, since HTTP clients give up on silence.
func keepAlive(ctx context.Context, call *mcp.CallToolRequest, interval time.Duration) (stop func()) {
	ctx, stop = context.WithCancel(ctx)
	if token := call.Params.GetProgressToken(); token != nil {
		go func() {
			for beat := 1.0; ; beat++ {
				select {
				case <-ctx.Done():
					return
				case <-time.After(interval):
					_ = call.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: token, Progress: beat})
				}
			}
		}()
	}
	return stop
}

// runOutside runs exactly the line that the user approves, once.
func (l *link) runOutside(ctx context.Context, line string) (output string, err error) {
	if strings.TrimSpace(line) == "" || strings.ContainsRune(line, 0) {
		return "", errNoLine
	}
	ctx, done, ok := l.beginAsk(ctx)
	if !ok {
		return "", errNoTurn
	}
	defer done()
	request := transcript.Entry{Kind: transcript.Request, Note: l.agent.text("request.outside"), Text: line}
	if !l.showable(request) {
		return "", errRejected
	}
	// The agent tells of the call on another channel, and may not give its line.
	answered := l.feed.makeWay(func(t *tool) bool {
		return t.row.outside && (t.row.line == line || t.row.line == "") && (t.withheld || !t.finished())
	})
	ended, approved := l.session.AskOutside(ctx, request)
	if answered(approved); !approved {
		return "", errRejected
	}
	defer ended()

	var printed clip.Buffer
	var status int
	if failed := l.cell.whileAsleep(l.life, func() { status, err = agent.RunOutside(ctx, l.agent.workspace, line, &printed) }); failed != nil {
		// The agent will not hear the result, so the user must.
		l.feed.notice("", l.agent.text("notice.outside"), printed.String())
		l.kill(failed)
		return "", failed
	}
	return fmt.Sprintf("%s\n[exit status %d]", printed.String(), status), err
}
