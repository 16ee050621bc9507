package options

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
)

// Option is one tagged field of an options struct. It is a pflag.Value that sets the field.
type Option struct {
	Flag, Help, Default string
	Values              []string // the allowed values, if they are limited
	bare                string   // the value of the flag when it is given alone
	field               reflect.Value
}

// Of lists the options of the struct that group points to.
func Of(group any) []Option {
	value := reflect.ValueOf(group).Elem()
	var list []Option
	for _, field := range reflect.VisibleFields(value.Type()) {
		option := Option{
			Flag: field.Tag.Get("flag"), Help: field.Tag.Get("help"), Default: field.Tag.Get("default"),
			bare: field.Tag.Get("bare"), field: value.FieldByIndex(field.Index),
		}
		if values := field.Tag.Get("values"); values != "" {
			option.Values = strings.Split(values, ",")
		}
		if field.Type.Kind() == reflect.Bool {
			option.bare = "true"
		}
		if option.Flag != "" {
			list = append(list, option)
		}
	}
	return list
}

// Register gives the struct that group points to its defaults, and adds its flags to the set.
func Register(flags *pflag.FlagSet, group any) {
	for _, option := range Of(group) {
		help := option.Help
		if option.Values != nil {
			help += " One of: " + strings.Join(option.Values, ", ") + "."
		}
		if option.Default != "" {
			if err := option.Set(option.Default); err != nil {
				panic(err) // A mistake in a tag.
			}
		}
		flags.VarPF(option, option.Flag, "", help).NoOptDefVal = option.bare
	}
}

// Default returns the options of a bundle that sets none.
func Default() Bundle {
	var bundle Bundle
	Register(pflag.NewFlagSet("", pflag.ContinueOnError), &bundle)
	return bundle
}

// Type names the kind of value: bool, int, string, list or key=value. The last two repeat their flag.
func (o Option) Type() string {
	switch o.field.Kind() {
	case reflect.Slice:
		return "list"
	case reflect.Map:
		return "key=value"
	}
	return o.field.Kind().String()
}

func (o Option) String() string { return o.Default }

// Set takes one occurrence of the flag.
func (o Option) Set(text string) (err error) {
	key := ""
	if o.field.Kind() == reflect.Map {
		var found bool
		if key, text, found = strings.Cut(text, "="); !found || key == "" {
			return fmt.Errorf("write it as --%s=KEY=VALUE", o.Flag)
		}
	}
	if o.Values != nil && !slices.Contains(o.Values, text) {
		return fmt.Errorf("use one of: %s", strings.Join(o.Values, ", "))
	}
	switch field := o.field.Addr().Interface().(type) {
	case *string:
		*field = text
	case *[]string:
		*field = append(*field, text)
	case *map[string]string:
		if *field == nil {
			*field = map[string]string{}
		}
		(*field)[key] = text
	case *bool:
		if *field, err = strconv.ParseBool(text); err != nil {
			return errors.New("use true or false")
		}
	case *int:
		if *field, err = strconv.Atoi(text); err != nil || *field < 0 {
			return errors.New("use a whole number, 0 or more")
		}
	}
	return nil
}

// ParseEntry reads PATH or NAME=PATH.
func ParseEntry(text string) Entry {
	if name, path, named := strings.Cut(text, "="); named {
		return Entry{Name: name, Path: path}
	}
	return Entry{Path: text}
}
