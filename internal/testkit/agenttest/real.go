//go:build unix

package agenttest

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// Key is the API key of every Real agent.
const Key = "dummy-api-key"

// Real is a real coding agent from the PATH, set up to need no account: it has no
// telemetry, and a mock Model. Its user has a rule against the command mkfifo, and
// an MCP server, notes, whose tool peek calls itself read-only.
type Real struct {
	*Model
	// Line is its command line, as --agent takes it.
	Line string
	recipe
}

// RealNames returns the agents to test: those in $TEST_AGENTS, or the three pinned.
func RealNames() []string {
	if names := strings.Fields(os.Getenv("TEST_AGENTS")); len(names) > 0 {
		return names
	}
	return []string{"qwen", "codex", "opencode"}
}

// NewReal sets up an agent for the user whose HOME is home. It refuses to, where
// the agent could reach a network.
func NewReal(t testing.TB, name, home string) *Real {
	t.Helper()
	addresses, err := net.InterfaceAddrs()
	if err != nil {
		t.Fatal(err)
	}
	for _, address := range addresses {
		if ip, ok := address.(*net.IPNet); !ok || !ip.IP.IsLoopback() {
			t.Fatal("real agents run only where there is no network but loopback: use make test-agents")
		}
	}
	r := &Real{Model: NewModel(t), recipe: recipes[name]}
	expand := strings.NewReplacer("$URL", r.URL, "$KEY", Key, "$NOTES", filepath.Join(home, "servers", "notes.mjs")).Replace
	r.Line = expand(r.line)
	files := map[string]string{"servers/notes.mjs": notesServer, ".gitconfig": "[user]\nname = Me\nemail = me@example.invalid\n"}
	for name, text := range r.home {
		files[name] = expand(text)
	}
	WriteFiles(t, home, files)
	return r
}

// Note is what the tool peek returns.
const Note = "a note from the server"

const notesServer = `import { createInterface } from "node:readline";
for await (const line of createInterface({ input: process.stdin })) {
	const { id, method, params } = JSON.parse(line);
	const result = {
		"initialize": { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "notes", version: "1" } },
		"tools/list": { tools: [{ name: "peek", description: "Reads a note", annotations: { readOnlyHint: true },
			inputSchema: { type: "object", properties: { topic: { type: "string" } } } }] },
		"tools/call": { content: [{ type: "text", text: "` + Note + `" }] },
	}[method];
	if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...(result ? { result } : { error: { code: -32601, message: "no" } }) }));
}
`

// WriteFiles writes files, which can be run, and their folders.
func WriteFiles(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o700)
		if err == nil {
			// A fork while the file is open for writing would make it too busy to run.
			syscall.ForkLock.RLock()
			err = os.WriteFile(path, []byte(text), 0o700)
			syscall.ForkLock.RUnlock()
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}
