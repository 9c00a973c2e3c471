#!/bin/sh
rocprofv3 --pmc FETCH_SIZE WRITE_SIZE -- ./app  # countercheck: ignore[too-many-events]
