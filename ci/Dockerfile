# The static binary, with Python for adapters and bots. The build context has a folder for each architecture,
# such as amd64/touchmove. To put the program into an image of your own: COPY --from=IMAGE /usr/local/bin/touchmove …
FROM python:3-slim
ARG TARGETARCH
COPY $TARGETARCH/touchmove /usr/local/bin/
COPY $TARGETARCH/LICENSE-* /usr/local/share/doc/touchmove/
WORKDIR /work
CMD ["touchmove", "--help"]
