rocm: "7.0"
