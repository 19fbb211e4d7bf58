# Every shader compiles under glslang, and those on the compute path keep the exactness rules.
.PHONY: lint-shaders

lint: lint-shaders

lint-shaders:
	$(PYTHON) tools/shaders/lint.py shaders
