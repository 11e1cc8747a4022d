# The Jupyter that scripts/lab installs. The venv route reads its pins from here too.
name: prunelab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - jupyterlab=4.6.4
  - nbconvert=7.17.2
