//go:build !js

package acpclient

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/coder/acp-go-sdk"
	"golang.org/x/text/unicode/norm"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/clip"
)

const maxCommands = 500

var (
	// commandName keeps to ASCII, so that no look-alike passes for /permission.
	commandName = regexp.MustCompile(`^[\w$][\w$:.-]{0,63}$`)
	commandLine = regexp.MustCompile(`^[\s\p{Z}]*([/$])[/$\s\p{Z}]*([\w-]+)(?:[^\w/.:-]|$)`)
)

// reserved reports whether a command would widen what the agent may do, which is
// for /permission alone, or would install code or change its login.
func reserved(name string) bool {
	return slices.Contains([]string{
		"permission", "permissions", "approval-mode", "approvals", "mode", "yolo", "allowed-tools", "fewer-permission-prompts",
		"add-dir", "directory", "dir", "cd", "config", "settings", "import-config", "update-config", "customize-opencode", "sandbox", "trust",
		"plugin", "plugins", "marketplace", "extensions", "extension-creator", "hooks", "mcp", "skill-installer", "zvec-grep-install", "update",
		"remote-control", "rc", "browser-use", "computer-use", "auth", "login", "logout",
	}, strings.ToLower(strings.TrimPrefix(name, "$")))
}

// commandIn returns the name of the command that a prompt starts with, as the most
// lenient reader would take it: full-width forms folded, invisible characters gone.
func (p profile) commandIn(text string) (name string, ok bool) {
	match := commandLine.FindStringSubmatch(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, norm.NFKC.String(text)))
	if match == nil || match[1] == "$" && !p.dollarCommands {
		return "", false
	}
	return match[2], true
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

func (l *link) offers(name string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.commands, func(c agent.Command) bool { return c.Name == name })
}
