name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  DENO_VERSION: 2.9.6

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
      - run: bash .ci/run

  executable:
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
      - name: Run the stdio tests against an executable that may also use their scratch folder
        run: |
          deno task compile --allow-read="$PWD/.scratch" --allow-write="$PWD/.scratch" --allow-net=127.0.0.1
          bash .ci/stdio "$PWD/dist/reckoner"
      - name: Try the executable as it is released, with no permissions
        run: |
          deno task compile
          dist/reckoner roll 4d6kh3
          dist/reckoner solve "x^2 = 4"
          dist/reckoner convert -40 celsius fahrenheit
          test "$(dist/reckoner replay --session default)" = "Replayed 3: all match"

  publish:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [check, executable]
    runs-on: ubuntu-latest
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@v7
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
      - name: Check that the tag names the version in deno.json
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version deno.json)"
      - run: deno task compile:all
      - run: deno publish
      - run: gh release create "$GITHUB_REF_NAME" dist/reckoner-* --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  mcpb:
    needs: publish
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    permissions:
      contents: write
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
      - run: deno task mcpb
      - run: gh release upload "$GITHUB_REF_NAME" dist/*.mcpb
        env:
          GH_TOKEN: ${{ github.token }}

  registry-entry:
    needs: mcpb
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v7
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
      - run: gh release download "$GITHUB_REF_NAME" --pattern "*.mcpb" --dir dist
      - run: deno task registry "$GITHUB_REPOSITORY"
      - run: gh release upload "$GITHUB_REF_NAME" dist/server.json
