package command

import (
	"context"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
)

// Command is one slash command.
type Command struct {
	// Name has no slash, and is matched in any letter case. Where two commands
	// share a name, the first has it.
	Name        string
	Description locales.Text
	// Load returns the options, once per opening, and Select carries one out.
	// Each is called on a goroutine of its own. A command with no Load is only
	// offered: its line is left for the form to submit.
	Load   func() ([]SelectOption, error)
	Select func(SelectOption) error
	// LoadContext and SelectContext take their place, for work that can be called
	// off: the context ends when the popup closes.
	LoadContext   func(context.Context) ([]SelectOption, error)
	SelectContext func(context.Context, SelectOption) error
	// OnSelected is optional. It is called once a select has succeeded, where it may
	// change a component's state. In a Palette, that holds after the popup has closed.
	OnSelected func(SelectOption)
}

func (c Command) hasOptions() bool { return c.Load != nil || c.LoadContext != nil }

func (c Command) load(ctx context.Context) ([]SelectOption, error) {
	if c.LoadContext != nil {
		return c.LoadContext(ctx)
	}
	return c.Load()
}

func (c Command) carryOut(ctx context.Context, option SelectOption) error {
	if c.SelectContext != nil {
		return c.SelectContext(ctx, option)
	}
	return c.Select(option)
}

// SelectOption is one of a command's choices. Its wording is locales.Text so
// that an open popup follows a change of language; locales.Plain makes one of a
// string.
type SelectOption struct {
	Value  string
	Label  string
	Detail locales.Text
	// Current marks the choice in force. Picking it selects nothing, unless it is
	// Repeatable or is typed with a parameter.
	Current    bool
	Repeatable bool
	// Confirmation, if set, puts the option behind the gate.
	Confirmation *Confirmation

	// Parameter qualifies the choice, as in "/name option parameter". Select is
	// given the one that was typed, or chosen in the gate.
	Parameter string
	// ParseParameter reads what was typed after the option. Without it, nothing can be.
	ParseParameter func(typed string) (string, error)
}

// Confirmation is the wording of the dialog that an option must pass.
type Confirmation struct {
	Title            locales.Text
	Description      locales.Text
	AcknowledgeLabel locales.Text
	CancelLabel      locales.Text
	ConfirmLabel     locales.Text
	// Body, if set, draws a control for the option's Parameter. A change clears the tick.
	Body func(parameter string, change func(string), locale locales.Locale) app.UI
}
