check_PROGRAMS += \
	tests/reports/holdings_test \
	tests/reports/keys_test \
	tests/reports/trace_test \
	tests/reports/views_test

# These need Node.js, so only CI runs them.
EXTRA_DIST += \
	tests/reports/browser_test.js \
	tests/reports/check-in-browser \
	tests/reports/engine_test.js \
	tests/reports/eslint.config.js \
	tests/reports/firefox_test.js \
	tests/reports/install-tools \
	tests/reports/lint-page \
	tests/reports/package-lock.json \
	tests/reports/package.json \
	tests/reports/playground_bench.js \
	tests/reports/playground_test.js \
	tests/reports/tsconfig.json
