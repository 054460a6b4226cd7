package control

import (
	"errors"

	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/locales"
)

// Code says why a call was refused or failed.
type Code string

// The codes. The first four are the gateway's refusals.
const (
	PermissionDenied     Code = "PERMISSION_DENIED"
	NotFound             Code = "NOT_FOUND"
	InvalidParams        Code = "INVALID_PARAMS"
	ConfirmationRequired Code = "CONFIRMATION_REQUIRED"
	// Conflict means that what the call was based on has changed.
	Conflict Code = "CONFLICT"
	// LimitExceeded means that there is too much of something already.
	LimitExceeded Code = "LIMIT_EXCEEDED"
	// StorageFailed means that the change, or its record, could not be written.
	StorageFailed Code = "STORAGE_FAILED"
	// Internal is the code of any error that is not an [Error].
	Internal Code = "INTERNAL"
)

// Error is a refusal or a failure, worded for a person.
type Error struct {
	Code    Code
	Message locales.Text
	// InEffect says that the change was made all the same, as when access has been taken
	// away and only saving that has failed.
	InEffect bool
	// Reason goes into the audit, so it is a fixed word such as [audit.Denied].
	Reason string
}

func (e *Error) Error() string { return string(e.Code) + ": " + e.Message.In(locales.English) }

// Text lets [locales.TextOf] translate the error.
func (e *Error) Text() locales.Text { return e.Message }

// CodeOf returns the code of the first [Error] in err's chain, or else
// [Internal]. It is empty for nil.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return Internal
}

func refuse(code Code, id string, pairs ...string) error {
	return &Error{Code: code, Message: messages.Text(id, pairs...)}
}

func reasonOf(err error) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Reason
	}
	return ""
}

func deny(reason, id string) error {
	return &Error{Code: PermissionDenied, Message: messages.Text(id), Reason: reason}
}

func withdrawn() error { return deny(audit.Withdrawn, "consent.withdrawn") }
