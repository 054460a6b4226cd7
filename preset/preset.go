package preset

import (
	"cmp"
	"slices"
	"strings"

	"github.com/interlock/interlock/locales"
)

// Name is a preset's machine name: the only form that is sent or stored.
type Name string

// The presets of the Interlock console, from least to most access.
const (
	ReadOnly       Name = "read-only"
	WorkspaceWrite Name = "workspace-write"
	FullAccess     Name = "danger-full-access"
)

// Custom is the label of a state that matches no preset.
const Custom = "Custom"

// Label returns the name as people see it, in every language: Title Case for a
// kebab-case name, and any other name as given.
func (n Name) Label() string {
	if n == FullAccess {
		return "Full access"
	}
	words := strings.Split(string(n), "-")
	for i, word := range words {
		if word == "" || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
			return string(n)
		}
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, " ")
}

// Above reports whether one built-in preset gives more access than another. Any
// other name gives none.
func (n Name) Above(other Name) bool {
	order := []Name{ReadOnly, WorkspaceWrite, FullAccess}
	return slices.Index(order, n) > slices.Index(order, other)
}

// Command returns the command line that switches a session to the preset.
func (n Name) Command() string { return "/permission " + string(n) }

// CommandFor is Command for a preset that stays in force for a duration.
func (n Name) CommandFor(d Duration) string {
	if d == UntilChanged {
		return n.Command()
	}
	return n.Command() + " " + string(d)
}

// Preset is one choice that a backend offers.
type Preset struct {
	Name Name `json:"name"`
	// Label, if set, is shown in place of the name's own. FullAccess takes none.
	Label       locales.Text `json:"label,omitempty"`
	Description locales.Text `json:"description"`
	// Dangerous puts the preset behind the gate, whatever its name.
	Dangerous bool `json:"dangerous,omitempty"`
	// Timed says that the backend can end a gated preset after a [Duration].
	// Without it none is offered, and none is sent.
	Timed bool `json:"timed,omitempty"`
}

// Gated reports whether picking the preset needs an acknowledged confirmation.
// FullAccess does, whatever the backend says.
func (p Preset) Gated() bool { return p.Dangerous || p.Name == FullAccess }

// TakesDuration reports whether the preset's gate offers a [Duration].
func (p Preset) TakesDuration() bool { return p.Timed && p.Gated() }

// List is the presets on offer, in the order in which they are shown.
type List []Preset

// Builtin returns the presets of the Interlock console.
func Builtin() List {
	return List{
		{Name: ReadOnly, Description: messages.Text("preset.readOnly")},
		{Name: WorkspaceWrite, Description: messages.Text("preset.workspaceWrite")},
		{Name: FullAccess, Description: messages.Text("preset.fullAccess"), Dangerous: true},
	}
}

// WithDurations returns a copy of the list in which each gated preset is Timed.
func (l List) WithDurations() List {
	l = slices.Clone(l)
	for i := range l {
		l[i].Timed = l[i].Gated()
	}
	return l
}

// ParseCommand undoes [Name.CommandFor], for a backend. It splits the line, and
// checks neither part.
func (l List) ParseCommand(line string) (name Name, d Duration, ok bool) {
	for _, p := range l {
		if rest, ok := strings.CutPrefix(line, p.Name.Command()+" "); ok && rest != "" && p.TakesDuration() {
			return p.Name, Duration(rest), true
		}
	}
	rest, ok := strings.CutPrefix(line, Name("").Command())
	return Name(rest), UntilChanged, ok
}

// Find returns the preset with exactly that name.
func (l List) Find(name Name) (Preset, bool) {
	if i := slices.IndexFunc(l, func(p Preset) bool { return p.Name == name }); i >= 0 {
		return l[i], true
	}
	return Preset{}, false
}

// Label returns the label of a current value: Custom where no preset matches.
// FullAccess keeps its label even when it is not on offer.
func (l List) Label(current Name) string { return l.LabelIn(current, locales.English) }

// LabelIn is Label in a language, for a backend that labels its presets.
func (l List) LabelIn(current Name, lang string) string {
	if p, ok := l.Find(current); current == FullAccess {
		return current.Label()
	} else if ok {
		return cmp.Or(p.Label.In(lang), current.Label())
	}
	return Custom
}

// Gated reports whether the named preset is behind the gate.
func (l List) Gated(name Name) bool {
	p, _ := l.Find(name)
	return p.Gated() || name == FullAccess
}
