//go:build unix

package agenttest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/coder/acp-go-sdk"
)

// playerVariable turns a test binary into a Scripted agent, and names its server.
const playerVariable = "QWEN_SCRIPTED_BASE_URL"

const sessionID = "5e551011-0000-4000-8000-000000000001"

func init() {
	if os.Getenv(playerVariable) != "" {
		play(filepath.Base(os.Args[0]), strings.Join(os.Args[1:], " "))
		syscall.Exit(0)
	}
}

// object is a JSON object. The player writes its messages by hand, so that a test
// does not only check the SDK against itself.
type object = map[string]any

// modesOf lists each agent's modes, from least access to most.
var modesOf = map[string][]string{
	"claude-agent-acp": {"plan", "default", "acceptEdits", "auto", "bypassPermissions"},
	"codex-acp":        {"read-only", "permission-profile:no-sandbox", "workspace-write", "agent", "agent-full-access"},
	"gemini":           {"plan", "default", "autoEdit", "yolo"},
	"qwen":             {"plan", "default", "auto-edit", "auto", "yolo"},
}

// player is the process of a Scripted agent.
type player struct {
	modes []string
	conn  *acp.Connection
	last  atomic.Bool

	mu   sync.Mutex
	mode string
	// picked holds the value of each option but the mode.
	picked map[string]string
	// attached is all of the last prompt but its text.
	attached []block
	// server is the address of the MCP server that its session was given.
	server string
	// cancels gets a value for each session/cancel, and modeSet for each change.
	cancels, modeSet chan struct{}
}

func play(program, args string) {
	p := &player{modes: modesOf[program], cancels: make(chan struct{}, 100), modeSet: make(chan struct{}, 100)}
	p.picked = map[string]string{"model": "small", "effort": "low"}
	if verb, _, _ := strings.Cut(strings.TrimPrefix(args, "session "), " "); verb == "export" || verb == "import" || verb == "delete" {
		p.log(verb)
		fmt.Printf(`{"info":{"id":%q}}`, sessionID)
		return
	}
	if p.modes == nil {
		p.modes = []string{"build"}
	}
	p.mode = p.modes[len(p.modes)-1]
	p.log("start")
	p.mu.Lock()
	p.conn = acp.NewConnection(p.handle, p, os.Stdin)
	p.conn.SetLogger(slog.New(slog.DiscardHandler))
	p.mu.Unlock()
	<-p.conn.Done()
	p.log("exit")
}

func (p *player) Write(message []byte) (int, error) {
	if p.last.Load() {
		defer syscall.Exit(0)
	}
	return os.Stdout.Write(message)
}

// post logs a line, unless that is empty, and returns the quirks.
func post(line string) string {
	response, err := http.Post(os.Getenv(playerVariable), "text/plain", strings.NewReader(line))
	if err != nil {
		panic(err)
	}
	defer func() { _ = response.Body.Close() }()
	quirks, _ := io.ReadAll(response.Body)
	return string(quirks)
}

func (p *player) log(words ...string) { post(strings.Join(words, " ")) }

func (p *player) has(quirk Quirk) bool { return strings.Contains(post(""), string(quirk)) }

func (p *player) handle(_ context.Context, method string, raw json.RawMessage) (any, *acp.RequestError) {
	var params struct {
		ModeID, ConfigID, Value string
		Prompt                  []block
		MCPServers              []struct{ URL string }
	}
	if err := json.Unmarshal(raw, &params); err != nil {
		return nil, acp.NewInvalidParams(err.Error())
	}
	p.mu.Lock()
	mode := p.mode
	for _, server := range params.MCPServers {
		p.server = server.URL
	}
	p.mu.Unlock()
	switch method {
	case "initialize":
		version, release := 1, "10.0.0"
		if p.has(Outdated) {
			release = "0.9.10"
		}
		if p.has(Future) {
			version = 99
		}
		if p.has(Mute) {
			select {}
		}
		sessions := object{}
		if p.has(Deletes) {
			sessions["delete"] = object{}
		}
		return object{
			"protocolVersion": version, "agentInfo": object{"name": "scripted", "version": release},
			"agentCapabilities": object{
				"loadSession": true, "mcpCapabilities": object{"http": true},
				"promptCapabilities": object{"image": p.has(Images)}, "sessionCapabilities": sessions,
			},
		}, nil
	case "session/new", "session/load":
		return p.open(strings.TrimPrefix(method, "session/"), mode)
	case "session/delete":
		p.log("delete")
		return object{}, nil
	case "session/set_mode", "session/set_config_option":
		if params.ConfigID != "" && params.ConfigID != "mode" {
			return p.pick(params.ConfigID, params.Value, mode)
		}
		if p.has(RefusesMode) || p.has(ConfigOptions) != (params.Value != "") {
			return nil, acp.NewInvalidParams("no such mode")
		}
		if !p.has(IgnoresMode) {
			mode = params.ModeID + params.Value
		}
		p.log("mode", mode)
		if p.has(ConfigOptions) {
			p.enter(mode, "")
		} else {
			p.enter(mode, "mode")
		}
		p.modeSet <- struct{}{}
		return p.describe(mode), nil
	case "session/prompt":
		p.log("prompt in", mode)
		p.mu.Lock()
		p.attached = slices.DeleteFunc(slices.Clone(params.Prompt), func(b block) bool { return b.Type == "text" })
		p.mu.Unlock()
		return p.run(cmp.Or(params.Prompt[0].Text, "attachments"))
	case "session/cancel":
		p.log("cancel")
		p.cancels <- struct{}{}
		return nil, nil
	}
	return nil, acp.NewMethodNotFound(method)
}

func (p *player) open(how, mode string) (any, *acp.RequestError) {
	p.log(how)
	switch {
	case p.has(NeedsLogin):
		return nil, acp.NewAuthRequired(nil)
	case how == "load" && p.has(Forgets):
		return nil, acp.NewInvalidParams("no such session")
	case how == "load":
		p.say("agent_message_chunk", "replayed history")
	}
	if p.has(Commands) {
		p.send(object{"sessionUpdate": "available_commands_update", "availableCommands": []object{
			{"name": "compact", "description": "Shorten the conversation"}, {"name": "review", "description": "Review the changes"},
		}})
	}
	response := p.describe(mode)
	response["sessionId"] = sessionID
	return response, nil
}

// describe returns the members of a response that list the modes and options.
func (p *player) describe(current string) object {
	modes := p.modes
	if p.has(NoTopMode) {
		modes = modes[:len(modes)-1]
	}
	var offered []object
	for _, mode := range modes {
		offered = append(offered, object{"id": mode, "value": mode, "name": mode})
	}
	if p.has(ConfigOptions) {
		return object{"configOptions": append(p.options(),
			object{"id": "mode", "category": "mode", "name": "Mode", "type": "select", "currentValue": current, "options": offered},
		)}
	}
	return object{"modes": object{"currentModeId": current, "availableModes": offered}, "configOptions": p.options()}
}

// enter changes the mode, and reports that as "mode", "config" or "chat", or not.
func (p *player) enter(mode, report string) {
	p.mu.Lock()
	p.mode = mode
	p.mu.Unlock()
	switch report {
	case "mode":
		p.send(object{"sessionUpdate": "current_mode_update", "currentModeId": mode})
	case "config":
		p.send(object{"sessionUpdate": "config_option_update", "configOptions": p.describe(mode)["configOptions"]})
	case "chat":
		p.say("agent_message_chunk", "[MODE_UPDATE] "+mode)
	}
}

func (p *player) send(update any) {
	_ = p.conn.SendNotification(context.Background(), "session/update", object{"sessionId": sessionID, "update": update})
}

func (p *player) say(kind, text string) {
	p.send(object{"sessionUpdate": kind, "content": object{"type": "text", "text": text}})
}
