//go:build !js

package acpclient

import (
	"regexp"
	"slices"
	"strings"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/transcript"
)

// keptPrompts is how many prompts a title is compared with. One may come turns late.
const keptPrompts = 8

var currencyCode = regexp.MustCompile(`^[A-Z]{3}$`)

// reportUsage keeps the last cost, since Claude gives one only as a turn ends.
func (l *link) reportUsage(u *acp.SessionUsageUpdate) {
	c := l.agent
	c.usageMu.Lock()
	defer c.usageMu.Unlock()
	c.usage.Used, c.usage.Size = int(max(u.Used, 0)), int(max(u.Size, 0))
	if u.Cost != nil && u.Cost.Amount > 0 && currencyCode.MatchString(u.Cost.Currency) {
		c.usage.Cost, c.usage.Currency = u.Cost.Amount, u.Cost.Currency
	}
	l.session.SetUsage(c.usage)
}

func (c *client) lastUsage() transcript.Usage {
	c.usageMu.Lock()
	defer c.usageMu.Unlock()
	return c.usage
}

// reportTitle passes over one that only repeats a prompt, as Codex's and Claude's do
// until their model has named the session. The host knows which prompts may be shown.
func (l *link) reportTitle(title string) {
	title = clip.Line(title, maxTitle)
	start := strings.TrimRight(title, ".… ")
	l.mu.Lock()
	repeats := slices.ContainsFunc(l.prompts, func(prompt string) bool { return strings.HasPrefix(prompt, start) })
	l.mu.Unlock()
	if start != "" && !repeats {
		l.session.SetTitle(title)
	}
}

func (l *link) notePromptLocked(text string) {
	l.prompts = append(l.prompts[max(0, len(l.prompts)+1-keptPrompts):], clip.Line(text, 4*maxTitle))
}
