package primitives_test

import (
	"errors"
	"fmt"

	"github.com/interlock/interlock/ui/job"
	"github.com/interlock/interlock/ui/primitives"
)

func ExampleGate() {
	var gate primitives.Gate
	gate.Open(func() { fmt.Println("deleted") })

	gate.Confirm() // nothing: the box is not ticked
	gate.Acknowledge(true)
	gate.Confirm()
	gate.Confirm() // nothing: the gate has closed
	// Output: deleted
}

func ExampleGate_Bind() {
	var gate primitives.Gate
	gate.Open(func() { fmt.Println("deleted") })

	// Return this from a component's Render.
	dialog := gate.Bind(&primitives.RiskConfirmation{
		Title:            "Delete this repository?",
		Description:      "Its history is lost for good.",
		AcknowledgeLabel: "I have a backup",
		ConfirmLabel:     "Delete",
	})
	fmt.Println(dialog.Open, dialog.Acknowledged)
	// Output: true false
}

func ExampleGate_OpenTask() {
	var gate primitives.Gate
	gate.OpenTask(func() error {
		return errors.New("the server is busy")
	})

	gate.Acknowledge(true)
	gate.Confirm()
	fmt.Println(gate.Pending(), gate.Acknowledged(), gate.Err())
	// Output: true false the server is busy
}

func ExamplePicker() {
	deploy := func(target string) job.Task {
		return func(done func(error)) { fmt.Println("deployed to", target); done(nil) }
	}
	var picker primitives.Picker[int, string] // its subject is a build's number
	picker.Sync(41, false)
	picker.Pick("staging", false, deploy, nil)

	picker.Pick("production", true, deploy, nil)
	picker.Gate().Acknowledge(true)
	picker.Sync(42, false)
	picker.Gate().Confirm() // nothing: the tick was for another build
	// Output: deployed to staging
}
