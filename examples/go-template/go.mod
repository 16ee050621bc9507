module example/go-template

go 1.26.0
