rocprofiler-sdk: [
