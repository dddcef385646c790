package selfcheck

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/fault"
	"github.com/conformance/conformance/suites"
)

// Catalogue lists the faults of every suite.
func Catalogue(all []suites.Suite) []*fault.Fault {
	var faults []*fault.Fault
	for _, suite := range all {
		faults = append(faults, suite.Faults...)
	}
	return faults
}

// HookName is the name under which workers must know Plant.
const HookName = "selfcheck"

// Plant is the worker's hook. Its argument is a fault's name.
func Plant(suite suites.Suite, argument json.RawMessage, session *suites.Session, _ bool) error {
	var name string
	if err := json.Unmarshal(argument, &name); err != nil {
		return err
	}
	index := slices.IndexFunc(suite.Faults, func(f *fault.Fault) bool { return f.Name == name })
	if index < 0 {
		return fmt.Errorf("there is no fault %q", name)
	}
	open := session.Open
	session.Open = func() (device.Device, error) {
		opened, err := open()
		return faulty{opened, session.Info.Runtime, suite.Faults[index]}, err
	}
	return nil
}

// faulty is a real device with one fault.
type faulty struct {
	device.Device
	runtime string
	fault   *fault.Fault
}

func (f faulty) Build(source device.Source) (device.Program, error) {
	source.Files = slices.Clone(source.Files)
	for i, file := range source.Files {
		if f.fault.Text != nil {
			source.Files[i].Text = f.fault.Text(f.runtime, file.Text)
		}
		if f.fault.Flags != nil {
			source.Files[i].Flags = f.fault.Flags(file.Flags)
		}
	}
	return f.Device.Build(source)
}

func (f faulty) Launch(launch device.Launch) error {
	if f.fault.Launch == nil {
		return f.Device.Launch(launch)
	}
	launch.Args = slices.Clone(launch.Args)
	return f.fault.Launch(launch, f.Device.Launch)
}

func (f faulty) Query(query device.Query) (device.Answer, error) {
	answer, err := f.Device.Query(query)
	if err == nil && f.fault.Answer != nil {
		f.fault.Answer(query, &answer)
	}
	return answer, err
}

func (f faulty) Perform(action device.Action) error {
	if f.fault.Before != nil {
		f.fault.Before(action)
	}
	err := f.Device.Perform(action)
	if f.fault.Action != nil {
		return f.fault.Action(action, err)
	}
	return err
}
