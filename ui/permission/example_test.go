package permission_test

import (
	"fmt"
	"log"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/permission"
)

func ExampleCommand() {
	// Put this among a command.Palette's Commands.
	command := permission.Command(permission.Session{
		Load: func() (preset.List, preset.Name, error) { return preset.Builtin(), preset.ReadOnly, nil },
		Submit: func(line string) error {
			fmt.Println("send", line)
			return nil
		},
	}, locales.Locale{})

	options, err := command.Load()
	if err != nil {
		log.Fatal(err)
	}
	for _, option := range options {
		fmt.Printf("%s: current %v, gated %v\n", option.Label, option.Current, option.Confirmation != nil)
	}
	// Output:
	// Read Only: current true, gated false
	// Workspace Write: current false, gated false
	// Full access: current false, gated true
}

func ExampleRow() {
	row := permission.Row{Save: func(write permission.Default) job.Task {
		fmt.Println("save", write.Value, "over revision", write.Revision)
		return func(done func(error)) { done(permission.ErrConflict) }
	}}
	row.Sync(permission.RowInputs{
		Presets: preset.Builtin(),
		Stored:  permission.Default{Value: preset.WorkspaceWrite, Revision: 7},
	})

	row.Pick(preset.ReadOnly)
	fmt.Println(row.Err())
	// Output:
	// save read-only over revision 7
	// the default was changed elsewhere
}
