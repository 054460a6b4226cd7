//go:build !js

package acpclient

import (
	"regexp"
	"slices"
	"strings"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/clip"
)

const maxCommands = 500

var (
	// commandName keeps to ASCII, so that no look-alike passes for /permission.
	commandName = regexp.MustCompile(`^[\w$][\w$:.-]{0,63}$`)
	commandLine = regexp.MustCompile(`^[\s\p{Z}\p{Cf}]*/[\s\p{Z}]*([\w-]+)(?:[^\w/.:-]|$)`)
)

// reserved reports whether a slash command would change what the agent may do
// unasked, which is for /permission alone.
func reserved(name string) bool {
	return slices.Contains([]string{
		"permission", "permissions", "approval-mode", "approvals", "mode", "yolo", "allowed-tools",
		"add-dir", "directory", "dir", "cd", "config", "settings", "import-config", "sandbox", "trust",
	}, strings.ToLower(name))
}

// commandIn returns the name of the slash command that a prompt starts with.
func commandIn(text string) (name string, ok bool) {
	match := commandLine.FindStringSubmatch(text)
	if match == nil {
		return "", false
	}
	return match[1], true
}

// commandsOf returns those of the agent's commands that the slash menu may offer.
func commandsOf(available []acp.AvailableCommand) (commands []agent.Command) {
	for _, command := range available {
		name := strings.TrimPrefix(command.Name, "/")
		listed := slices.ContainsFunc(commands, func(c agent.Command) bool { return strings.EqualFold(c.Name, name) })
		if commandName.MatchString(name) && !reserved(name) && !listed {
			commands = append(commands, agent.Command{Name: name, Description: clip.Line(command.Description, 200)})
		}
		if len(commands) == maxCommands {
			break
		}
	}
	return commands
}
