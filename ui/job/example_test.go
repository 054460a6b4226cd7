package job_test

import (
	"errors"
	"fmt"

	"github.com/interlock/interlock/ui/job"
)

func ExampleJob() {
	var answers []func(error)
	search := func(done func(error)) { answers = append(answers, done) }

	var searching job.Job
	searching.Run(search, func(error) { fmt.Println("first") })
	searching.Run(search, func(error) { fmt.Println("second") })

	answers[1](nil)
	answers[0](errors.New("too late to matter"))
	fmt.Println(searching.Busy(), searching.Err())
	// Output:
	// second
	// false <nil>
}
