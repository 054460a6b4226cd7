//go:build !js

package launch_test

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"go.uber.org/goleak"

	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/launch"
	"github.com/interlock/interlock/internal/server"
	"github.com/interlock/interlock/internal/server/mcp"
	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/internal/wire"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	release   = "test"
	mcpSecret = "a secret for tests"
)

type args = map[string]any

type noSite struct{ http.Handler }

func (noSite) Release() string { return release }

func (noSite) InlineHashes() (script, style string) { return "", "" }

// rig is a whole host in this process, and one tab. It has a plugin p, not yet
// granted, and the MCP endpoint.
type rig struct {
	*hosttest.Tab
	t    testing.TB
	link string
	// session is the id of the one that the tab shows.
	session string
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t testing.TB, size hosttest.Size) *rig {
	t.Helper()
	data := t.TempDir()
	must(t, hosttest.Seed(data, size))
	return startIn(t, data)
}

// startChanged is start, with a change to the one session's store.
func startChanged(t testing.TB, change func(*store.Settings, *store.Session)) *rig {
	t.Helper()
	data := t.TempDir()
	must(t, hosttest.Seed(data, hosttest.Size{Sessions: 1, Workspace: t.TempDir()}))
	db, state, err := store.Open(data, store.Adoption{})
	must(t, err)
	change(&state.Settings, &state.Sessions[0])
	must(t, db.Commit(store.Change{Settings: &state.Settings, Sessions: state.Sessions}))
	must(t, db.Close())
	return startIn(t, data)
}

func startIn(t testing.TB, data string) *rig {
	t.Helper()
	plugins := t.TempDir()
	must(t, os.Mkdir(filepath.Join(plugins, "p"), 0o700))
	manifest := `{"id": "p", "name": "FREE TEXT", "panel": "plugin.json", "permissions": ["desktop.control"]}`
	must(t, os.WriteFile(filepath.Join(plugins, "p", "plugin.json"), []byte(manifest), 0o600))

	var out strings.Builder
	console, err := launch.Start(launch.Options{
		Addr: "127.0.0.1:0", Data: data, Plugins: plugins, MCP: true, MCPSecret: mcpSecret, Out: &out, Log: slog.New(slog.DiscardHandler),
		Site: func() (server.Site, error) { return noSite{http.NotFoundHandler()}, nil },
	})
	must(t, err)
	t.Cleanup(func() { must(t, console.Close()) })
	r := &rig{t: t, link: regexp.MustCompile(`http://\S+`).FindString(out.String())}
	r.Tab = r.newTab()
	r.session = r.State.Session.ID
	return r
}

var small = hosttest.Size{Sessions: 2}

func (r *rig) newTab() *hosttest.Tab { return hosttest.Open(r.t, r.link, release) }

func (r *rig) grant(granted bool) {
	r.t.Helper()
	hosttest.Expect(r.t, r.Do(wire.Request{Grant: &wire.Grant{Plugin: "p", Permission: "desktop.control", Granted: granted}}), "")
}

func pluginCall(operation string, arguments args, confirm bool) wire.Request {
	body, _ := json.Marshal(args{"operation": operation, "args": arguments, "confirm": confirm})
	return wire.Request{Plugin: &wire.PluginCall{Plugin: "p", Body: string(body)}}
}

func (r *rig) prompt() *wire.Consent {
	r.t.Helper()
	r.Until("a prompt", func() bool { return r.State.Consent != nil })
	return r.State.Consent
}

func (r *rig) answer(allow bool) {
	r.t.Helper()
	r.Send(wire.Request{Answer: &wire.Answer{Prompt: r.prompt().ID, Allow: allow, Acknowledged: allow}})
}

// audited returns a caller's entries, oldest first, as "operation risk outcome".
func (r *rig) audited(caller string) string {
	r.t.Helper()
	var lines string
	for _, e := range hosttest.Result[audit.Page](r.t, r.Do(wire.Request{Audit: &audit.Query{Caller: caller, Limit: 100}})).Entries {
		lines = e.Operation + " " + e.Risk + " " + e.Outcome + "\n" + lines
	}
	return lines
}

type bearer struct{ http.RoundTripper }

func (b bearer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+mcpSecret)
	return b.RoundTripper.RoundTrip(request)
}

func (r *rig) mcp() *sdk.ClientSession {
	r.t.Helper()
	origin, _ := hosttest.SplitLink(r.link)
	transport := &sdk.StreamableClientTransport{Endpoint: origin + mcp.Path, HTTPClient: &http.Client{Transport: bearer{&http.Transport{}}}}
	client, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(r.t.Context(), transport, nil)
	must(r.t, err)
	r.t.Cleanup(func() { must(r.t, client.Close()) })
	return client
}

// tool calls an operation over MCP, and returns the text of its result.
func (r *rig) tool(client *sdk.ClientSession, operation string, arguments args) (text string, isError bool) {
	r.t.Helper()
	result, err := client.CallTool(r.t.Context(), &sdk.CallToolParams{Name: mcp.ToolName(operation), Arguments: arguments})
	must(r.t, err)
	if result.IsError != (result.StructuredContent == nil) {
		r.t.Errorf("%s: result = %+v", operation, result)
	}
	return result.Content[0].(*sdk.TextContent).Text, result.IsError
}
