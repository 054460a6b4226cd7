//go:build !js

package acpclient

import (
	"fmt"
	"slices"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent/acpclient/home"
)

// profile is what the host knows about one agent.
type profile struct {
	// name is what --agent takes, and title what people read.
	name, title string
	program     string
	// acpFlag makes the program speak ACP, and args go with it.
	acpFlag string
	args    []string
	// pkg is the npm package, node the Node.js that it needs, and oldest the first
	// release that the profile is true of. login is the program in which to sign in.
	pkg, node, oldest, login string
	// dollarCommands marks an agent whose commands may also start with $.
	dollarCommands bool

	modes modes
	// modeInChat marks an agent that reports its mode as a chunk of its reply.
	modeInChat bool
	// askingEnv makes an agent that has no asking mode ask, where there is no sandbox.
	askingEnv []string
	// askingMeta goes with a session that is opened below Full access.
	askingMeta acp.Meta
	// once lists the options that allow one call and do nothing else. raising lists
	// those that claim to, or might, but allow more.
	once, raising []acp.PermissionOptionId
	// lateInput marks an agent that may send a call's input after its request.
	lateInput bool
	// identify tells whose tool a request is for. Its kind does not: an MCP server's
	// may pass for a read or a command.
	identify func(tool) identity
	// changes tells what a call would do to files. Each agent means something else by a diff.
	changes func(tool) []change
	// worksAhead marks an agent that works out a file's new text before it asks, and
	// writes that even if the file has changed since.
	worksAhead bool

	// rawLinks marks an agent that takes a file's path from its URI without decoding it.
	rawLinks bool
	// dropsImages marks one that leaves out a prompt's images if it also has links.
	dropsImages bool
	// swallowsSlashes marks one that silently drops a prompt that starts with a slash and
	// no command. unlisted are commands that it has and does not offer.
	swallowsSlashes bool
	unlisted        []acp.AvailableCommand
	// todoTool is the first title of the call that it sends in place of a plan update.
	todoTool string
	// saysPlan marks an agent whose reply has the plan that it asks to carry out. planFile
	// is for one whose request only names the plan's file.
	saysPlan bool
	planFile func(tool) (path string, ok bool)
	// tokensMeanContext marks an agent that stops with max_tokens only when its context is full.
	tokensMeanContext bool
	// erase, with an id after it, is its command to delete a conversation.
	erase []string

	// The rest is for the sandbox.

	// variables matches the names of its own, and switches is set over them.
	variables, switches []string
	// hosts serve its models and refresh its login. telemetry is refused unasked.
	hosts, telemetry []string
	moves            []home.Move
	// settings are copied in as they are, and logins are kept in step both ways.
	settings, logins []string
	// furnish adds what depends on the user's settings.
	furnish func(*furnishing)
	// archive is where it keeps conversations. With exports, they are in a database,
	// and its export and import commands carry them.
	archive home.Archive
	exports bool
}

var profiles = []profile{claude, codex, gemini, qwen, opencode}

// modes names an agent's modes. ACP gives a mode no risk level.
type modes struct {
	// asking is for every preset below Full access, unless there is a confined one
	// for the sandbox.
	asking, confined string
	// full is for Full access, and fallback for when the agent withholds that.
	full, fallback string
	// plans marks an agent that has planMode.
	plans bool
}

// asks reports whether the host hears of what the agent does in a mode. It does
// not in any that is not listed, such as one in which a model does the approving.
func (m modes) asks(mode string) bool {
	return mode != "" && slices.Contains([]string{planMode, m.asking, m.confined}, mode)
}

func (p profile) known() bool { return p.program != "" }

// outdated reports whether an agent is older than its profile. One that does not
// give its version is from before agents did.
func (p profile) outdated(info *acp.Implementation) bool {
	return p.known() && (info == nil || slices.Compare(release(info.Version), release(p.oldest)) < 0)
}

func release(version string) []int {
	numbers := make([]int, 3)
	_, _ = fmt.Sscanf(version, "%d.%d.%d", &numbers[0], &numbers[1], &numbers[2]) // the rest stay zero
	return numbers
}
